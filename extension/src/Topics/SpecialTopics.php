<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Topics;

use MediaWiki\Cache\LinkBatchFactory;
use MediaWiki\Extension\Footpath\Demand\ListRenderer;
use MediaWiki\Extension\Footpath\ListPage;
use MediaWiki\Extension\Footpath\Schema\Tables;
use MediaWiki\Message\Message;

/** Special:Topics, Special:Topics/7 and Special:Topics/7/questions */
class SpecialTopics extends ListPage {

	public function __construct(
		private readonly Tables $tables,
		private readonly TopicStore $topics,
		private readonly PageLookup $pages,
		private readonly ChoicePage $choices,
		private readonly LinkBatchFactory $linkBatches
	) {
		parent::__construct( 'Topics' );
	}

	protected function content( string $subPage, ListRenderer $view ): string {
		if ( !$this->tables->exist() ) {
			return $view->notice( 'footpath-status-tables' );
		}
		$out = $this->getOutput();
		$out->addModuleStyles( 'ext.footpath.topics' );
		$parts = new TopicRenderer( $view, $this->topics->tree( latest: $this->getRequest()->wasPosted() ) );
		$mayChoose = EditorTools::mayChoose( $this->getUser() );
		if ( $subPage === '' ) {
			return ( new IndexView( $parts, $this->pages, $this->linkBatches ) )->html( $mayChoose );
		}
		[ $id, $part ] = explode( '/', $subPage, 2 ) + [ 1 => '' ];
		$id = Topic::idIn( $id );
		$topic = $mayChoose ? $parts->tree->topics[$id] ?? null : $parts->tree->shown( $id );
		if ( !$topic ) {
			$out->setStatusCode( 404 );
			return $view->notice( 'footpath-topics-unknown' );
		}
		$this->introduce( $parts, $topic, $part === 'questions' );
		return $part === 'questions' && $parts->tree->shown( $id )
			? ( new TopicView( $parts, $this->pages, $topic ) )->questions()
			: $this->topic( $parts, $topic );
	}

	private function topic( TopicRenderer $parts, Topic $topic ): string {
		$tools = new EditorTools( $parts, $this->choices, $topic );
		$problems = '';
		if ( $this->getRequest()->wasPosted() ) {
			$this->requireNamedUser();
			$status = $this->submit( $tools->act( ... ) );
			if ( $status->isOK() ) {
				$this->getOutput()->redirect( $status->getValue(), '303' );
				return '';
			}
			$problems = $this->problems( $status );
		}
		if ( !$parts->tree->shown( $topic->id ) ) {
			return $problems . $tools->htmlWhileHidden();
		}
		$user = $this->getUser();
		return $problems
			. ( $user->isNamed() && $user->isAllowed( 'edit' ) ? $tools->html() : '' )
			. ( new TopicView( $parts, $this->pages, $topic ) )->html();
	}

	private function introduce( TopicRenderer $parts, Topic $topic, bool $linksToItself ): void {
		$out = $this->getOutput();
		$out->setPageTitleMsg( $parts->message( 'topic-title' )->plaintextParams( $parts->tree->name( $topic ) ) );
		$trail = array_filter( [
			$this->getLinkRenderer()->makeKnownLink( $this->getPageTitle(), $this->getDescription()->text() ),
			$topic->parent ? $parts->link( $parts->tree->topics[$topic->parent] ) : '',
			$linksToItself ? $parts->link( $topic ) : '',
		] );
		$summary = $parts->message( 'trail' )
			->rawParams( implode( $parts->message( 'trail-separator' )->escaped(), $trail ), $parts->size( $topic ) );
		$out->addSubtitle( $summary->escaped() );
	}

	public function getDescription(): Message {
		return $this->msg( 'footpath-topics-title' );
	}

	public function doesWrites(): bool {
		return true;
	}

	protected function getGroupName(): string {
		return 'pages';
	}
}
