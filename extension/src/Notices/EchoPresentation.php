<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Notices;

use MediaWiki\Context\DerivativeContext;
use MediaWiki\Context\RequestContext;
use MediaWiki\Extension\Notifications\Formatters\EchoEventPresentationModel;
use MediaWiki\Language\RawMessage;
use MediaWiki\MediaWikiServices;
use MediaWiki\Message\Message;
use MediaWiki\SpecialPage\SpecialPage;
use MediaWiki\Title\Title;

/** Words a web notification afresh whenever it is shown, so that it passes the visibility filter then. */
class EchoPresentation extends EchoEventPresentationModel {

	private ?Letter $letter = null;

	public function canRender(): bool {
		return $this->letter() !== null;
	}

	public function getIconType(): string {
		return $this->isAlert() ? 'watchlist-progressive' : 'edit';
	}

	public function getHeaderMessage(): Message {
		return $this->raw(
			$this->letter()->headline->html( static fn ( Title $title, string $label ) => "<strong>$label</strong>" )
		);
	}

	public function getCompactHeaderMessage(): Message {
		return $this->getHeaderMessage();
	}

	public function getBodyMessage(): Message {
		return $this->raw(
			implode( ' ', array_map( static fn ( Sentence $sentence ) => $sentence->html(), $this->letter()->gist ) )
		);
	}

	public function getPrimaryLink(): array {
		if ( $this->getType() !== Topic::Scores->echoName() ) {
			return [ 'url' => $this->letter()->target->getFullURL(), 'label' => $this->letter()->action->text() ];
		}
		$id = $this->noticeId();
		$page = SpecialPage::getTitleFor( 'MyImpact', false, "footpath-notice-$id" );
		return [
			'url' => $page->getFullURL( [ 'notice' => $id ] ),
			'label' => $this->msg( 'footpath-notices-open' )->text(),
		];
	}

	private function letter(): ?Letter {
		if ( !$this->letter ) {
			$context = new DerivativeContext( RequestContext::getMain() );
			$context->setUser( $this->getUser() );
			$context->setLanguage( $this->language );
			$this->letter = MediaWikiServices::getInstance()->getService( 'Footpath.Inbox' )
				->letter( $context, $this->noticeId() );
		}
		return $this->letter;
	}

	private function noticeId(): int {
		return (int)$this->event->getExtraParam( 'notice' );
	}

	private function isAlert(): bool {
		return $this->getType() === Topic::Alerts->echoName();
	}

	private function raw( string $html ): Message {
		return ( new RawMessage( '$1' ) )->rawParams( $html )->inLanguage( $this->language );
	}
}
