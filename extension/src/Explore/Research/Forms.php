<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Explore\Research;

use MediaWiki\Extension\Footpath\Explore\Query;
use MediaWiki\Extension\Footpath\Explore\SearchScreen;
use MediaWiki\Extension\Footpath\Explore\View\Parts;
use MediaWiki\HTMLForm\HTMLForm;
use MediaWiki\SpecialPage\SpecialPage;
use MediaWiki\Title\Title;

/** The forms that save, delete and remove research. */
class Forms {

	public function __construct(
		private readonly Parts $parts,
		private readonly ResearchCommand $command,
		private readonly SearchScreen $screen
	) {
	}

	/** @param ?Research $source The one that the reader had opened in Explore */
	public function create( ?Research $source ): HTMLForm {
		$context = $this->parts->context;
		$query = Query::fromRequest( $context->getRequest() );
		$name = mb_strlen( $query->text ) <= Content::MAX_NAME ? $query->text : '';
		$save = fn ( Content $content ) => $this->command->create( $context->getUser(), $content, $source );
		$content = Content::of( $name, '', '', $query );
		return $this->editor( SpecialPage::getTitleFor( 'Research', 'new' ), $content, $save )
			->addHiddenField( 'research', $source->id ?? 0 )
			->addPreHtml( $this->parts->hint( 'footpath-research-new-help' ) );
	}

	public function edit( Research $research ): HTMLForm {
		$context = $this->parts->context;
		// Explore sends a new search along.
		$content = $context->getRequest()->getCheck( 'was' )
			? $research->content->withQuery( Query::fromRequest( $context->getRequest() ) )
			: $research->content;
		$save = fn ( Content $changed ) => $this->command->update( $context->getUser(), $research, $changed );
		return $this->editor( $research->page( 'edit' ), $content, $save )
			->showCancel()
			->setCancelTarget( $research->page() );
	}

	public function delete( Research $research ): HTMLForm {
		return $this->confirmation( $research, 'delete', [] )
			->setSubmitCallback( fn () => $this->command->delete( $this->parts->context->getUser(), $research ) );
	}

	public function remove( Research $research ): HTMLForm {
		$moderator = $this->parts->context->getUser();
		return $this->confirmation( $research, 'remove', [
			'reason' => [
				'type' => 'text',
				'required' => true,
				'maxlength' => ResearchCommand::MAX_REASON,
				'label-message' => 'footpath-research-reason',
			],
		] )->setSubmitCallback(
			fn ( array $data ) => $this->command->remove( $moderator, $research, trim( $data['reason'] ) )
		);
	}

	private function confirmation( Research $research, string $action, array $fields ): HTMLForm {
		$name = Parts::isolated( $research->content->name );
		return $this->form( $research->page( $action ), $fields )
			->addPreHtml( $this->parts->msg( "footpath-research-$action-help" )->rawParams( $name )->parseAsBlock() )
			->setSubmitTextMsg( "footpath-research-$action" )
			->setSubmitDestructive()
			->showCancel()
			->setCancelTarget( $research->page() );
	}

	/** @param callable(Content):\StatusValue $save */
	private function editor( Title $page, Content $content, callable $save ): HTMLForm {
		$search = $this->screen->pass( $this->parts->context->getAuthority(), $content->query );
		$query = $search->query;
		$area = fn ( string $name, string $default, int $rows, int $limit ) => [
			'type' => 'textarea',
			'rows' => $rows,
			'default' => $default,
			'label-message' => "footpath-research-$name",
			'help' => $this->parts->msg( "footpath-research-$name-help" )->numParams( $limit )->escaped(),
		];
		return $this->form( $page, [
			'name' => [
				'type' => 'text',
				'required' => true,
				'default' => $content->name,
				'maxlength' => Content::MAX_NAME,
				'label-message' => 'footpath-research-name',
			],
			'notes' => $area( 'notes', $content->notes, 6, Content::MAX_NOTES ),
			'bookmarks' => $area( 'bookmarks', implode( "\n", $content->bookmarks ), 3, Content::MAX_BOOKMARKS ),
		] )
			->addHiddenFields( $query->fields() + [ 'was' => $query->textDigest() ] )
			->addPostHtml( ( new SearchSummary( $this->parts ) )->render( $search ) )
			->setSubmitTextMsg( 'footpath-research-save' )
			->setSubmitCallback( static fn ( array $data ) => $save(
				Content::of( $data['name'], $data['notes'], $data['bookmarks'], $query )
			) );
	}

	/** The identifier tells its own submission from Explore's POST, which only opens it. */
	private function form( Title $page, array $fields ): HTMLForm {
		return HTMLForm::factory( 'codex', $fields, $this->parts->context )
			->setId( 'footpath-research-form' )
			->setFormIdentifier( 'research' )
			->setTitle( $page );
	}
}
